"""Opening pages in Chromium, and checking them."""

from tests.support import page_words

TV, LAPTOP, PHONE = (1920, 1080), (1366, 768), (360, 740)
LEAST_TEXT = 18

# Each text shown in type under `least` pixels. A picture's numeral counts at its drawn size.
_SMALL_TEXT = """(least) => {
  const found = new Set();
  const check = (element, words) => {
    if (!words.trim() || element.closest(".unseen") || !element.checkVisibility()) return;
    const art = element.ownerSVGElement;
    const scale = art ? art.clientWidth / art.viewBox.baseVal.width : 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < least - 0.01) found.add(`${size.toFixed(1)}px: ${words.slice(0, 40)}`);
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) check(text.parentElement, text.data);
  for (const field of document.querySelectorAll("input, select, textarea")) {
    if (!field.matches("[type=radio], [type=checkbox]")) check(field, field.outerHTML);
  }
  return [...found];
}"""

_NOTE_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
  }
}"""

# The table answers in order, and sends any new view first. A page numbers its own messages from 1.
_PING_EACH = """async () => {
  for (const socket of sockets) {
    if (socket.readyState !== WebSocket.OPEN) continue;
    await new Promise((done) => {
      socket.addEventListener("message", ({ data }) => JSON.parse(data).reply === 0 && done());
      socket.addEventListener("close", done);
      socket.send(JSON.stringify({ do: "ping", ref: 0 }));
    });
  }
}"""


class Pages:
    """Opens each page with cookies of its own, and fails the test if any page throws.

    In the made-up language, it also fails the test if a page ever showed English.
    """

    def __init__(self, browser, language="en-US"):
        self._browser, self._contexts, self._errors = browser, [], []
        self._language = language

    def __call__(self, url, size=LAPTOP, **options):
        viewport = {"width": size[0], "height": size[1]}
        options.setdefault("locale", self._language)
        context = self._browser.new_context(viewport=viewport, **options)
        self._contexts.append(context)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        context.on("console", self._note_violation)
        context.add_init_script(_NOTE_SOCKETS)
        context.add_init_script(page_words.WATCH_FOR_PLAIN_TEXT)
        context.add_init_script(page_words.PLAIN_IN_A_PAGE)
        page = context.new_page()
        page.goto(url)
        return page

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self._errors.append(message.text)
        _, is_report, text = message.text.partition(page_words.REPORT)
        if is_report and (english := page_words.english_in(text)):
            self._errors.append(f"Left in English: {english} in {text!r}")

    def close(self):
        for context in self._contexts:
            for page in context.pages:
                self._errors += page_words.cut_off(page)
            context.close()
        assert not self._errors, self._errors


def catch_up(page):
    """Wait until the table has answered all that the page sent, and sent it the newest view."""
    page.wait_for_function("() => sockets.at(-1)?.readyState === WebSocket.OPEN")
    page.evaluate(_PING_EACH)


def small_text(page, least=LEAST_TEXT):
    page.wait_for_load_state()  # A page's text can arrive before its style sheets.
    return page.evaluate(_SMALL_TEXT, least)


def set_text_size(page, times):
    """Change the browser's default font size, as Android's text size does."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": round(16 * times)}})


def assert_readable(page):
    small = small_text(page)
    assert not small, small


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    page.wait_for_load_state()  # Contrast, too, depends on the style sheets.
    assert not (cut := page_words.cut_off(page)), cut
    if page.viewport_size["width"] <= PHONE[0]:
        assert_readable(page)
    # Preloading copies the style sheets inline, which the pages' security policy refuses.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    serious = [
        (found["id"], [(node["target"], node.get("failureSummary")) for node in found["nodes"][:3]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
