// Without this script each answer is still there, behind its disclosure.
for (const quiz of document.querySelectorAll(".quiz")) {
  const questions = [...quiz.querySelectorAll("fieldset[data-right]")];
  const score = quiz.querySelector("output");
  const firstTries = new Map();
  for (const question of questions) {
    question.querySelector("details").hidden = true;
    question.addEventListener("change", ({ target }) => {
      const right = target.value === question.dataset.right;
      target.closest("label").className = right ? "right" : "wrong";
      target.setAttribute("aria-invalid", String(!right));
      if (!firstTries.has(question)) firstTries.set(question, right);
      score.hidden = false;
      score.value = `${[...firstTries.values()].filter(Boolean).length} / ${questions.length}`;
    });
  }
}
