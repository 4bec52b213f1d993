function showSection(id) {
  const section = document.getElementById(id);
  if (!section) return;
  section.open = true;
  section.scrollIntoView();
}

function copyText(button) {
  button.closest(".export").querySelector("textarea").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected"; // also works without HTTPS
  setTimeout(() => { button.textContent = "Copy"; }, 1500);
}

document.addEventListener("click", (event) => {
  if (event.target.matches(".copy")) copyText(event.target);
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault(); // a sandboxed frame, such as MLflow's viewer, cannot navigate to a fragment
  showSection(link.getAttribute("href").slice(1));
});
showSection(location.hash.slice(1));
