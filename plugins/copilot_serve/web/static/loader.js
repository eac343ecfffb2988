// Served as /widget.js: the one script tag that puts the chat on a shop's own site.

{
  const script = document.currentScript;
  import(new URL("static/widget.js", script.src).href).then(
    (widget) => widget.mount(script.dataset),
    (error) => {
      const advice = `Was it started with --allow-origin ${location.origin}?`;
      console.error(`Shopping Copilot could not be loaded. ${advice}`, error);
    },
  );
}
