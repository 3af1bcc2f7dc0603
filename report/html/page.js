"use strict";

// Scrolls the element's own panel and never the page, so that the steps stay where they are.
function reveal(element) {
  const panel = element.closest(".scroll");
  if (!panel) return;
  const inner = element.getBoundingClientRect();
  const outer = panel.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    panel.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    panel.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

// A step cites a rule by its number. Rules, arrows, cells and beams list the numbers that they stand for.
function enliven(conflict) {
  const steps = [...conflict.querySelectorAll(".step")];
  let chosen = 0;

  function light(numbers, litSteps) {
    conflict.querySelector(".under")?.remove();
    for (const element of conflict.querySelectorAll(".lit")) element.classList.remove("lit");
    const parts = [...conflict.querySelectorAll("[data-by]")].filter((part) =>
      part.dataset.by.split(" ").some((number) => numbers.has(number)));
    for (const element of [...parts, ...litSteps]) element.classList.add("lit");
    conflict.classList.toggle("has-choice", parts.length > 0);
    return parts;
  }

  function choose(index) {
    steps[chosen].tabIndex = -1;
    chosen = Math.min(Math.max(index, 0), steps.length - 1);
    const step = steps[chosen];
    const parts = light(new Set([step.dataset.cites]), [step]);
    parts.filter((part) => !part.matches(".beam")).reverse().forEach(reveal);
    // On a narrow screen the list of rules is out of sight, so this copy shows.
    const rule = parts.find((part) => part.matches("li"))?.querySelector("div").cloneNode(true);
    step.tabIndex = 0;
    step.focus();
    if (!rule) return;
    rule.className = "under";
    step.after(rule);
    rule.scrollIntoView({ block: "nearest" });
  }

  conflict.addEventListener("click", (event) => {
    const step = event.target.closest(".step");
    const part = event.target.closest("[data-by]");
    if (step) {
      choose(steps.indexOf(step));
    } else if (part) {
      const numbers = new Set(part.dataset.by.split(" "));
      const citing = steps.filter((other) => numbers.has(other.dataset.cites));
      light(numbers, citing);
      if (citing.length > 0) reveal(citing[0]);
    }
  });

  steps.forEach((step, index) => {
    step.tabIndex = index === 0 ? 0 : -1;
    step.addEventListener("keydown", (event) => {
      const move = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, PageDown: 10, PageUp: -10,
                     End: Infinity, Home: -Infinity, Enter: 0 }[event.key];
      if (move === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      choose(index + move);
    });
  });
}

document.querySelectorAll(".conflict").forEach(enliven);
document.body.classList.add("is-live");
