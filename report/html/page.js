"use strict";

// Choosing a step lights up its constraint, and its edges or its cell in the pictures.
const steps = [...document.querySelectorAll(".step")];
let chosen = -1;

// Scrolls the element's own panel and never the page, so that the steps stay where they are.
function reveal(element) {
  const panel = element.closest(".scroll");
  if (!panel) return;
  const inner = element.getBoundingClientRect();
  const outer = panel.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    panel.scrollTop += inner.top - outer.top - outer.height / 2;
  }
}

function choose(index) {
  chosen = Math.min(Math.max(index, 0), steps.length - 1);
  const step = steps[chosen];
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  step.classList.add("lit");
  step.focus();
  if (!step.dataset.cites) return;
  const cited = [...document.querySelectorAll(`[data-by~="${step.dataset.cites}"]`)];
  for (const element of cited.reverse()) {
    element.classList.add("lit");
    reveal(element);
  }
}

steps.forEach((step, index) => {
  step.tabIndex = -1;
  step.addEventListener("click", () => choose(index));
});

document.addEventListener("keydown", (event) => {
  const move = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!move || steps.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  choose(chosen + move);
});

document.getElementById("keys")?.removeAttribute("hidden");
