// Sends the reader's files to the kernel in pieces: Jupyter silently drops a message over 10 MB.

const PIECE = 1 << 20; // bytes
const IDLE = "Choose files";

async function send(model, files) {
  model.send({ step: "start" });
  for (const file of files) {
    model.send({ step: "file", name: file.name });
    for (let at = 0; at < file.size; at += PIECE) {
      model.send({ step: "piece" }, undefined, [await file.slice(at, at + PIECE).arrayBuffer()]);
    }
  }
  model.send({ step: "end" });
}

export default {
  render({ model, el }) {
    el.innerHTML = '<button type="button" class="jupyter-button"></button><input type="file" multiple hidden>';
    const [button, input] = el.children;
    button.textContent = IDLE;
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      const files = [...input.files];
      input.value = ""; // so that the same files can be chosen again
      if (!files.length) return;
      button.disabled = true;
      button.textContent = "Sending…";
      button.textContent = await send(model, files).then(
        () => IDLE,
        () => "A file could not be read: choose again",
      );
      button.disabled = false;
    });
  },
};
