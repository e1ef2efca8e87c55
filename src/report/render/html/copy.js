// A copy button copies the text of the element before it.
async function copy(button) {
  const source = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.dataset.outcome = "Copied";
  } catch {
    // A page that is served over plain HTTP, or in a frame, has no clipboard.
    getSelection().selectAllChildren(source);
    button.dataset.outcome = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  }
  setTimeout(() => delete button.dataset.outcome, 2500);
}

document.body.classList.add("scripted");
document.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target);
});

