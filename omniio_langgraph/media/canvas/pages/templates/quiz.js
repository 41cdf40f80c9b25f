// Without this script each answer is still there, behind its disclosure.
// An option is marked when it is clicked or confirmed. Arrow keys choose each one that they pass, and mark none.
const questions = [...document.querySelectorAll("fieldset[data-right]")];
const tries = questions.map((_, index) => history.state?.tries?.[index] ?? []); // kept for Back and for a reload

function show(question, tried) {
  const isRight = (value) => value === question.dataset.right, verdict = question.querySelector("[role=status]");
  for (const option of question.querySelectorAll("input")) {
    const isLast = option.value === tried.at(-1), isWrong = tried.includes(option.value) && !isRight(option.value);
    option.closest("label").className = isWrong ? "wrong" : isLast ? "right" : "";
    option.setAttribute("aria-invalid", isWrong);
    option.checked = isLast;
  }
  verdict.textContent = verdict.dataset[isRight(tried.at(-1)) ? "right" : "wrong"];
  const quiz = question.closest(".quiz");
  quiz.querySelector(".score").hidden = false;
  quiz.querySelector("output").value = ["label.right", "fieldset[data-right]"].map((all) => quiz.querySelectorAll(all).length).join(" / ");
}

function keep() {
  try {
    history.replaceState({ tries }, "");
  } catch {} // a sandboxed frame may have no history of its own
}

questions.forEach((question, index) => {
  let isArrowing = false; // a browser reports each option that an arrow key reaches as clicked
  const mark = () => {
    const chosen = question.querySelector("input:checked");
    if (!chosen) return question.querySelector("input").focus();
    tries[index] = [...tries[index].filter((value) => value !== chosen.value), chosen.value];
    show(question, tries[index]);
    keep();
  };
  question.querySelector("details").hidden = true;
  question.querySelector(".verdict").hidden = false;
  question.addEventListener("keydown", ({ key, target }) => {
    isArrowing = key.startsWith("Arrow");
    if (target.matches("input:checked") && (key === "Enter" || key === " ")) mark();
  });
  for (const name of ["keyup", "pointerdown"]) question.addEventListener(name, () => (isArrowing = false));
  question.addEventListener("click", ({ target }) => target.matches("input, button") && !isArrowing && mark());
  if (tries[index].length) show(question, tries[index]);
});
addEventListener("hashchange", keep); // following the contents begins a new entry in the history
