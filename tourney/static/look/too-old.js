// Not a module, and in the oldest JavaScript, so that any browser runs it. Both came with Safari 14.
document.getElementById("too-old").hidden = "replaceChildren" in document.body && "any" in (window.Promise || {});
