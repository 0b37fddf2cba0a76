"""The theses' experiments and verdicts. Their public names are in `linklearn.lab`."""
