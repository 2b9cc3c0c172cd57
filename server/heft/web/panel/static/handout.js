// The panel's security policy allows no handler in the page itself.

document.getElementById("print")?.addEventListener("click", () => window.print());
