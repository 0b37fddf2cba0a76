"""Pictures of models and runs. Their public names are in `linklearn.lab.pictures`."""
