"""Every page, for every visitor: on a phone, by keyboard, and through a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from dec_demo.views import contents

ADDRESSES = [contents.address(slug).removeprefix("./") for slug in contents.ENTRIES]
WORDS_ONLY = [
    "reference",
    "map",
    "build",
    *(s for s, e in contents.ENTRIES.items() if e.group == contents.TEACH),
]

MENUS_OFF_SCREEN = """async () => {
  const off = [];
  for (const menu of document.querySelectorAll(".dec .dropdown")) {
    if (!menu.checkVisibility()) continue;
    menu.open = true;
    await new Promise((toggled) => menu.addEventListener("toggle", toggled, { once: true }));
    const { left, right, width } = menu.lastChild.getBoundingClientRect();
    if (left < 0 || right > innerWidth || !width) off.push(menu.className);
    menu.open = false;
  }
  return off;
}"""
OUTLINES_OF_THE_FOCUSED = """() => {
  const outlines = [];
  const note = ({ target }) => outlines.push(getComputedStyle(target).outlineStyle);
  document.querySelector(".dec").addEventListener("focusin", note);
  return outlines;
}"""
# Rules that can find nothing serious are not run.
VIOLATIONS = """async () => {
  const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  return (await axe.run(".dec", { resultTypes: ["violations"], rules })).violations;
}"""

pytestmark = pytest.mark.parametrize("address", ADDRESSES)


def serious(visitor):
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(Axe().axe_script)
    found = visitor.painted().page.evaluate(VIOLATIONS)
    return [
        (violation["id"], node["html"][:200]) for violation in found for node in violation["nodes"]
    ]


def test_on_a_dark_phone(visit, address):
    visitor = visit(address, phone=True, dark=True, reduced_motion="reduce").unfold()
    assert visitor.page.get_attribute(".dec", "data-theme") == "dark"
    assert visitor.page.eval_on_selector(".dec", "(root) => root.scrollWidth") <= 390 - 12
    assert visitor.page.eval_on_selector(".dec", "(r) => r.getAnimations({subtree: true})") == []
    fields = visitor.page.locator(".dec input[type=text]")
    sizes = fields.evaluate_all("(all) => all.map((f) => parseFloat(getComputedStyle(f).fontSize))")
    assert min(sizes, default=16) >= 16
    assert serious(visitor) == []
    assert visitor.page.evaluate(MENUS_OFF_SCREEN) == []


def test_on_a_light_projector_by_keyboard(visit, address):
    visitor = visit(address)
    if address not in WORDS_ONLY:
        picture = visitor.page.locator(".dec :is(.plot, .hunt, .machines)").first.bounding_box()
        assert picture["y"] + picture["height"] <= 720
    assert not any(word in visitor.text for word in ("NaN", "undefined", "\\frac", "$", "{0"))
    visitor.page.get_by_role("button", name="Copy link").focus()
    outlines = visitor.page.evaluate_handle(OUTLINES_OF_THE_FOCUSED)
    for _ in range(12):
        visitor.page.keyboard.press("Tab")
    assert outlines.json_value() and "none" not in outlines.json_value()
    assert serious(visitor.unfold()) == []
    assert visitor.page.evaluate(MENUS_OFF_SCREEN) == []
