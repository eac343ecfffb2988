for (const filter of document.querySelectorAll("input[type=search]")) {
  filter.addEventListener("input", () => {
    const wanted = filter.value.toLowerCase();
    for (const session of filter.nextElementSibling.children) {
      session.hidden = !session.textContent.toLowerCase().includes(wanted);
    }
  });
}
