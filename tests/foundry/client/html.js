export function element(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return document.adoptNode(template.content.firstElementChild);
}
