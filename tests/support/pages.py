"""Opening pages in Chromium, and checking them."""

TV, LAPTOP, PHONE = (1920, 1080), (1366, 768), (360, 740)


class Pages:
    """Opens each page with cookies of its own, and fails the test if any page throws."""

    def __init__(self, browser):
        self._browser, self._contexts, self._errors = browser, [], []

    def __call__(self, url, size=LAPTOP, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = self._browser.new_context(viewport=viewport, **options)
        self._contexts.append(context)
        context.on("weberror", lambda error: self._errors.append(str(error.error)))
        context.on("console", self._note_violation)
        page = context.new_page()
        page.goto(url)
        return page

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self._errors.append(message.text)

    def close(self):
        for context in self._contexts:
            context.close()
        assert not self._errors, self._errors


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    # Preloading copies the style sheets inline, which the pages' security policy refuses.
    options = {"resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    serious = [
        (found["id"], [(node["target"], node.get("failureSummary")) for node in found["nodes"][:3]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
