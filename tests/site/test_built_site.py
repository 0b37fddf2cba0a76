"""The built site, as files and in a real browser."""

import time
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit

import pytest

import linklearn as ll
from linklearn.pictures.figures import DRAWERS

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

CSS = "css selector"
LEFT, RIGHT, HOME, END = "\ue012", "\ue014", "\ue011", "\ue010"  # WebDriver's keys
PHONE, DESKTOP = 360, 1440

PLAYERS = {
    "": "it is the optimum",
    "algorithms/sg-v1.1/": "Table 3.7",
    "algorithms/ltga/": "the mean of 18 cells",
    "algorithms/tea/": "20 of 20",
}
"""Each page that has a player, and what its last frame says."""

AFTER_LAYOUT = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"

FAULTS = r"""
const article = document.querySelector("article"), faults = [];
const all = (selector) => [...article.querySelectorAll(selector)];
if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
  faults.push("the page scrolls sideways");
for (const code of all("pre > code:has(.line)"))
  if (code.scrollWidth > code.clientWidth + 1)
    faults.push("clipped: " + code.textContent.slice(0, 40));
for (const image of all("img")) if (!image.naturalWidth) faults.push("no image: " + image.alt);
for (const formula of all("math"))
  if (!formula.getBoundingClientRect().height || /\\[a-z]/.test(formula.textContent))
    faults.push("formula: " + formula.textContent);
for (const resource of performance.getEntriesByType("resource"))
  if (new URL(resource.name).origin !== location.origin) faults.push("loads " + resource.name);
const prose = article.cloneNode(true);
prose.querySelectorAll("pre, code").forEach((code) => code.remove());
const unrendered = /\$\S[^$\n]*\$|\\(frac|sum|begin)|```|^::: .*/gm;
return faults.concat(prose.textContent.match(unrendered) ?? []);
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.ids, self.links, self.loads = set(), set(), set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.ids.add(attributes.get("id"))
        if target := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.loads).add(target)


def pages_of(site):
    return {f"/{p.relative_to(site).as_posix()}"[:-10]: p for p in sorted(site.rglob("index.html"))}


def resize(browser, width):
    screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width == PHONE}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.execute_async_script(AFTER_LAYOUT)


def visit(browser, url, width=DESKTOP, scheme="light"):
    browser.get("about:blank")  # an open page would store its own scheme again
    resize(browser, width)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    browser.execute_cdp_cmd(
        "Storage.clearDataForOrigin", {"origin": urljoin(url, "/"), "storageTypes": "local_storage"}
    )
    browser.get(url)


def errors(browser):
    return [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_every_link_leads_somewhere_and_nothing_loads_from_another_host(site):
    pages = {url: Page(path) for url, path in pages_of(site).items()}
    broken = []
    for url, page in pages.items():
        for link in page.links | page.loads:
            scheme, host, path, _, anchor = urlsplit(urljoin(url, link))
            if scheme or host:
                works = scheme == "data" or link not in page.loads
            elif path in pages:
                works = not anchor or unquote(anchor) in pages[path].ids
            else:
                works = (site / unquote(path[1:])).is_file()
            broken += [] if works else [f"{url}: {link}"]
    assert not broken, "\n".join(broken)


def test_the_reference_has_every_public_name(site):
    ids = set().union(*(Page(path).ids for path in site.glob("reference/*/index.html")))
    documented = {id.rpartition(".")[2].lower() for id in ids if id}
    assert {name.lower() for name in ll.__all__} - documented == {"problems"}  # has its own page
    assert {kind.__name__.lower() for kind in DRAWERS} - documented == {"polyhierarchy"}


def test_no_page_has_an_error_clipped_code_or_a_raw_formula(site, address, browser):
    faults = []
    for url in pages_of(site):
        if url.startswith("/source/") and url != "/source/common/":
            continue  # long, and all alike
        browser.get(address + url[1:])
        for width in (PHONE, DESKTOP):
            resize(browser, width)
            found = browser.execute_script(FAULTS) + errors(browser)
            faults += [f"{url} at {width}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("width", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
@pytest.mark.parametrize(("page", "ending"), PLAYERS.items())
def test_a_player_steps_by_button_and_by_key(address, browser, page, ending, width, scheme):
    visit(browser, address + page, width, scheme)
    palette = browser.find_element(CSS, "body").get_attribute("data-md-color-scheme")
    assert palette == {"light": "default", "dark": "slate"}[scheme]
    player = browser.find_element(CSS, ".player")
    browser.execute_script("arguments[0].scrollIntoView(); scrollBy(0, -150)", player)
    frames = player.find_elements(CSS, ".frame")

    def showing():
        visible = "return arguments[0].map((f) => getComputedStyle(f).visibility === 'visible')"
        return [i for i, is_shown in enumerate(browser.execute_script(visible, frames)) if is_shown]

    for i in range(len(frames) - 1):
        assert showing() == [i]
        player.find_element(CSS, "[data-do=next]").click()
    assert ending in frames[-1].text
    assert len({frame.get_attribute("innerHTML") for frame in frames}) == len(frames)
    last = len(frames) - 1
    for key, frame in [(RIGHT, last), (LEFT, last - 1), (HOME, 0), (RIGHT, 1), (END, last)]:
        player.send_keys(key)
        assert showing() == [frame]
    assert errors(browser) == []


def test_play_runs_to_the_end_and_stops(address, browser):
    visit(browser, address)
    play, counter = (browser.find_element(CSS, f".player {tag}") for tag in ("button", "output"))
    browser.find_element(CSS, ".player input").send_keys(END, LEFT, LEFT)
    play.click()
    eventually(lambda: play.text == "Play")
    at, _, count = counter.text.split()
    assert at == count


def test_search_finds_an_algorithm(address_with_search, browser):
    visit(browser, address_with_search)
    field = browser.find_element(CSS, ".md-search__input")
    field.click()
    field.send_keys("transmutation")
    eventually(lambda: browser.find_elements(CSS, ".md-search-result a[href*='algorithms/tea/']"))
    assert errors(browser) == []
