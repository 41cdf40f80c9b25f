// Opening and saving results. A browser opens no data address in a tab, and saves no large one, so each becomes a blob.
function addressOf(source) {
  const [head, body] = source.split(","), text = atob(body), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return URL.createObjectURL(new Blob([bytes], { type: head.slice("data:".length, head.indexOf(";")) }));
}

for (const figure of document.querySelectorAll("figure")) {
  const shown = figure.querySelector(".stage > *"), open = figure.querySelector(".open"), save = figure.querySelector(".save");
  const source = () => shown.getAttribute("src") ?? shown.getAttribute("href");
  save?.addEventListener("click", () => {
    const file = save.getAttribute("href");
    if (!file.startsWith("blob:")) save.href = addressOf(file === "#" ? source() : file);
  });
  open?.removeAttribute("hidden");
  open?.addEventListener("click", () => {
    const page = shown.srcdoc?.replaceAll('href="about:srcdoc#', 'href="#');
    window.open(page ? URL.createObjectURL(new Blob([page], { type: "text/html" })) : addressOf(source()), "_blank", "noopener");
  });
}
