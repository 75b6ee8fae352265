// Draws the diagrams, gives each slide the largest type that fits, and starts reveal.js.
// The sizes are those of words, and code is a fifth smaller. Under 22 is hard to read, but is whole.
const SIZES = [38, 36, 34, 32, 30, 28, 27, 26, 25, 24, 23, 22, 20, 18, 16];

mermaid.initialize({
  startOnLoad: false,
  suppressErrorRendering: true,
  theme: "base",
  themeVariables: {
    primaryColor: "#e6f4f1",
    primaryBorderColor: "#00594f",
    primaryTextColor: "#111",
  },
  class: { hideEmptyMembersBox: true, padding: 8 },
});

async function draw(id, source) {
  const { svg } = await mermaid.render(id, source);
  const drawing = document.createRange().createContextualFragment(svg).firstElementChild;
  const { width, height } = drawing.viewBox.baseVal;
  drawing.style.maxWidth = `${width * 2}px`;
  return { drawing, scale: Math.min(1184 / width, 580 / height) };
}

for (const [at, diagram] of document.querySelectorAll(".diagram").entries()) {
  try {
    const source = diagram.textContent;
    let best = await draw(`diagram-${at}`, source);
    // A page is tall and a slide is wide, so a page's diagram may be much larger on its side.
    if (best.scale < 1.25 && /^classDiagram/.test(source) && !/^\s*direction /m.test(source)) {
      const turned = await draw(`turned-${at}`, `${source}\ndirection LR`);
      if (turned.scale > best.scale * 1.15) best = turned;
    }
    diagram.replaceChildren(best.drawing);
  } catch (error) {
    diagram.className = "fault";
    diagram.textContent = `Mermaid cannot draw this diagram. ${error.message}`;
  }
}
for (const picture of document.querySelectorAll("svg.objects")) {
  picture.style.width = `${picture.viewBox.baseVal.width / 14}em`; // It is drawn with 14px type.
}

function fit(sheet) {
  for (const size of SIZES) {
    for (const beside of [false, true]) {
      sheet.style.fontSize = `${size}px`;
      sheet.classList.toggle("beside", beside);
      if (sheet.scrollHeight <= sheet.clientHeight && sheet.scrollWidth <= sheet.clientWidth)
        return;
    }
  }
  sheet.classList.remove("beside");
}

for (const section of document.querySelectorAll("section")) {
  section.style.display = "block";
  fit(section.querySelector(".sheet"));
  section.style.display = "";
}
document.title = document.querySelector("h1")?.textContent ?? document.title;

Reveal.on("pdf-ready", () => window.print());
await Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  center: false,
  controls: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  pdfMaxPagesPerSlide: 1,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
