/** Runs in the page. What is cut, tiny or, on a phone, too small to press, inside an element. */
export function illegible(root) {
  const isPhone = innerWidth < 500;
  // Code scrolls, as wide tables do on a phone. The others shorten what stands whole close by.
  const mayBeCut = `#panel-code, #yaml, textarea, .visually-hidden, .scale *${isPhone ? ", .scroll" : ""}`;
  const pen = document.createElement("canvas").getContext("2d");
  const ARROW = 16;

  function fits(text, control, taken = 0) {
    const { fontStyle, fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(control);
    pen.font = [fontStyle, fontWeight, fontSize, fontFamily].join(" ");
    return pen.measureText(text).width <= control.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - taken + 1;
  }

  function isCut(element) {
    if (element.matches("select")) return !fits(element.selectedOptions[0]?.text ?? "", element, ARROW);
    // A long value scrolls in its box.
    if (element.matches("input")) return element.matches(":read-write") && !fits(element.value.slice(0, 12) || element.placeholder, element);
    if (element.matches("text")) return element.textContent.endsWith("…");
    const { overflowX, textOverflow } = getComputedStyle(element);
    if (textOverflow !== "ellipsis") return overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1;
    // Less than a pixel too much, which scrollWidth rounds away, costs whole letters.
    const text = new Range();
    text.selectNodeContents(element);
    return text.getBoundingClientRect().right > element.getBoundingClientRect().right + 0.01;
  }

  const faults = {
    cut: (element) => !element.matches(mayBeCut) && isCut(element),
    tiny: (element) => element.matches("text") && element.getAttribute("font-size") * element.getScreenCTM().a < 10.5,
    "hard to press": (element) =>
      isPhone && element.matches("button, select") && !element.matches("p > .link, li > .link") && element.offsetHeight < 44,
  };
  const shown = [root, ...root.querySelectorAll("*")].filter((element) => element.checkVisibility());
  return Object.entries(faults).flatMap(([fault, has]) => shown.filter(has).map((element) => `${fault}: ${element.outerHTML.slice(0, 200)}`));
}
