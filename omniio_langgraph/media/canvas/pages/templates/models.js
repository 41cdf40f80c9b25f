// Turning, zooming and hotspots for each <model-viewer>. A frame is drawn only while something in sight moves.
// Without WebGL 2 the still stays.
"use strict";

async function showModel(viewer) {
  const SPIN_DEGREES = 18, DRAG_DEGREES = 0.4, KEY_DEGREES = 15, EASE_SECONDS = 0.14, ZOOM = [0.5, 6], EDGE = 8;
  const one = (selector) => viewer.querySelector(selector), all = (selector, within = viewer) => [...within.querySelectorAll(selector)];
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const scene = JSON.parse(one(":scope > script").textContent), canvas = one("canvas"), gl = canvas.getContext("webgl2");
  if (!gl) return;
  let draw = await prepareDrawing(gl, scene);

  const markers = all(":scope > [slot^=hotspot]"), calm = matchMedia("(prefers-reduced-motion)").matches;
  const isWholePage = viewer.hasAttribute("data-x-stage"), places = all(`[data-x-places="${CSS.escape(viewer.id)}"] button`, document);
  const size = () => clamp(parseFloat(viewer.getAttribute("scale")) || 1, 0.05, 6);
  const view = { yaw: scene.home[0], pitch: scene.home[1], zoom: 1, size: size() }, goal = { ...view };
  let spinning = false, stale = true, awake = false, last = 0, pending = [], inSight = true, tint = [0, 0, 0, 0];

  function restyle() {
    const colour = viewer.getAttribute("colour") ?? "", pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = CSS.supports("color", colour) ? colour : "transparent";
    pen.fillRect(0, 0, 1, 1);
    [tint, goal.size] = [[...pen.getImageData(0, 0, 1, 1).data].map((value) => value / 255), size()];
    wake();
  }

  function paint() {
    const { clientWidth: width, clientHeight: height } = canvas, density = Math.min(devicePixelRatio, 2);
    const pixels = [width, height].map((length) => Math.round(length * density));
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    const [[sy, cy], [sp, cp]] = [view.yaw, view.pitch].map((a) => [Math.sin, Math.cos].map((f) => f(a * Math.PI / 180)));
    const turn = [[cy, 0, -sy], [-sp * sy, cp, -sp * cy], [cp * sy, sp, cp * cy]];
    const radius = scene.fill * view.size * view.zoom * Math.min(width, height) / 2;
    pending.push(draw(turn, [2 * radius / width, 2 * radius / height], view.pitch, tint));
    scene.hotspots.forEach(({ position }, index) => {
      const [x, y, z] = turn.map((row) => row.reduce((sum, value, axis) => sum + value * position[axis], 0));
      const scale = radius / (1 - z / scene.distance);
      Object.assign(markers[index].style, { left: `${width / 2 + x * scale}px`, top: `${height / 2 - y * scale}px` });
    });
    all("[data-x-pin]").forEach(keepLabelOnStage);
  }

  function keepLabelOnStage(marker) {
    const { offsetWidth: width, offsetHeight: height } = marker.querySelector("span"), reach = width / 2 + EDGE;
    const shift = clamp(marker.offsetLeft, reach, canvas.clientWidth - reach) - marker.offsetLeft;
    marker.style.setProperty("--shift", `${clamp(shift, -reach, reach)}px`);
    marker.classList.toggle("high", marker.offsetTop < height + marker.offsetHeight + EDGE);
  }

  function isOnStage({ offsetLeft: x, offsetTop: y }) {
    return Math.min(x, y, canvas.clientWidth - x, canvas.clientHeight - y) >= EDGE;
  }

  function dimHiddenMarkers() {
    while (pending[0]?.every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE))) {
      pending.shift().forEach((query, index) => {
        markers[index].classList.toggle("behind", !gl.getQueryParameter(query, gl.QUERY_RESULT));
        gl.deleteQuery(query);
      });
    }
  }

  function tick(now) {
    const seconds = clamp((now - last) / 1000, 0, 0.25), share = calm ? 1 : 1 - Math.exp(-seconds / EASE_SECONDS);
    last = now;
    if (spinning) goal.yaw -= SPIN_DEGREES * seconds;
    const moving = spinning || Object.keys(view).some((key) => Math.abs(goal[key] - view[key]) > (key === "zoom" || key === "size" ? 0.001 : 0.05));
    for (const key in view) view[key] += (goal[key] - view[key]) * share;
    if ((moving || stale) && canvas.clientWidth) paint();
    stale = false;
    dimHiddenMarkers();
    awake = inSight && !gl.isContextLost() && (moving || pending.length > 0);
    if (awake) requestAnimationFrame(tick);
  }

  function wake() {
    stale = true;
    if (awake) return;
    [awake, last] = [true, performance.now()];
    requestAnimationFrame(tick);
  }

  function spin(on) {
    spinning = on;
    one("[data-x-spin]")?.setAttribute("aria-pressed", on);
    wake();
  }

  function nudge(yaw, pitch, zoom = 1) {
    Object.assign(goal, { yaw: goal.yaw + yaw, pitch: clamp(goal.pitch + pitch, -90, 90), zoom: clamp(goal.zoom * zoom, ...ZOOM) });
    spin(false);
  }

  function flyTo(yaw, pitch, chosen = -1) {
    Object.assign(goal, { yaw: yaw + 360 * Math.round((view.yaw - yaw) / 360), pitch, zoom: 1 }); // the short way round
    markers.forEach((marker, index) => marker.classList.toggle("chosen", index === chosen));
    places.forEach((place, index) => place.setAttribute("aria-pressed", index === chosen));
    spin(false);
  }

  const fingers = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId), other = [...fingers.values()].find((each) => each !== before);
    if (!before) return;
    fingers.set(event.pointerId, event);
    const gap = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    if (other) nudge(0, 0, gap(event) / gap(before));
    else nudge((before.clientX - event.clientX) * DRAG_DEGREES, (event.clientY - before.clientY) * DRAG_DEGREES);
  });
  canvas.addEventListener("wheel", (event) => {
    if (!isWholePage && !event.ctrlKey && document.activeElement !== canvas) return; // the page scrolls past it
    event.preventDefault();
    nudge(0, 0, Math.exp(-clamp(event.deltaY, -100, 100) / 600));
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const step = KEY_DEGREES, turns = { ArrowLeft: [step, 0], ArrowRight: [-step, 0], ArrowUp: [0, -step], ArrowDown: [0, step] };
    const move = { ...turns, "+": [0, 0, 1.2], "=": [0, 0, 1.2], "-": [0, 0, 1 / 1.2] }[event.key];
    if (!move || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nudge(...move);
  });
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // asks for it to be restored
  canvas.addEventListener("webglcontextrestored", async () => {
    [draw, pending] = [await prepareDrawing(gl, scene), []];
    wake();
  });
  for (const button of all("[data-yaw]")) {
    button.addEventListener("click", () => flyTo(Number(button.dataset.yaw), Number(button.dataset.pitch)));
  }
  scene.hotspots.forEach(({ outlook }, index) => {
    for (const button of [markers[index], places[index]]) button?.addEventListener("click", () => flyTo(...outlook, index));
    markers[index].addEventListener("focus", ({ target }) => isOnStage(target) || flyTo(...outlook, index));
  });
  one("[data-x-spin]")?.addEventListener("click", () => spin(!spinning));

  for (const element of [canvas, ...all("[data-x-tools]"), ...markers]) element.hidden = false;
  for (const element of all("[data-x-still]")) element.hidden = true;
  new ResizeObserver(wake).observe(canvas);
  new IntersectionObserver((entries) => (inSight = entries.at(-1).isIntersecting) && wake()).observe(canvas);
  new MutationObserver(restyle).observe(viewer, { attributeFilter: ["colour", "scale"] });
  restyle();
  spin(!calm && viewer.hasAttribute("auto-rotate"));
}

document.querySelectorAll("model-viewer").forEach(showModel);
