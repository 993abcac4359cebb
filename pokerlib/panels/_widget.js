// The view of a panel in Jupyter. It is joined to _view.js, which has swap and listen.

export default {
  render({ model, el }) {
    el.innerHTML = '<div class="pk-message" role="alert"></div><div class="pk-view" data-view></div>';
    const [message, view] = el.children;
    el.dataset.panel = model.get("name");
    const follow = (trait, show) => {
      model.on(`change:${trait}`, () => show(model.get(trait)));
      show(model.get(trait));
    };
    follow("html", (html) => {
      const next = document.createElement("div");
      next.innerHTML = html;
      swap(view, next);
    });
    follow("message", (text) => (message.textContent = text));
    follow("state", (state) => (el.dataset.state = state));
    listen(view, (token) => model.send({ token }));
  },
};
