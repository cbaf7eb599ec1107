"use strict";
const PNG_SCALE = 3;

/** The content of a gzip data URL. */
function unpacked(url) {
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function link(text, file, href) {
  return Object.assign(document.createElement("a"), { textContent: text, download: file, href });
}

function asPng(image) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [PNG_SCALE * image.naturalWidth, PNG_SCALE * image.naturalHeight];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

for (const packed of document.querySelectorAll('.downloads a[download$=".gz"]')) {
  unpacked(packed.href).blob().then((content) => {
    packed.href = URL.createObjectURL(content);
    packed.download = packed.download.replace(/\.gz$/, "");
  });
}

for (const panel of document.querySelectorAll(".panel")) {
  const image = panel.querySelector("img");
  const png = link("PNG", `${panel.dataset.file}.png`, "data:,");
  png.addEventListener("click", () => (png.href = asPng(image)));
  const links = Object.assign(document.createElement("span"), { className: "save" });
  links.append(link("SVG", `${panel.dataset.file}.svg`, image.src), png);
  panel.append(links);
}

let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
