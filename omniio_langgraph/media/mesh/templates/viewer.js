// Turning, zooming and hotspots. A frame is drawn only while something moves. Without WebGL 2 the poster stays.
"use strict";

(async () => {
  const SPIN_DEGREES = 18, DRAG_DEGREES = 0.4, KEY_DEGREES = 15, EASE_SECONDS = 0.14, FILL = 0.76, ZOOM = [0.5, 6], EDGE = 8;
  const one = (selector) => document.querySelector(selector), all = (selector) => [...document.querySelectorAll(selector)];
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const scene = JSON.parse(one("#scene").textContent), canvas = one("canvas"), gl = canvas.getContext("webgl2");
  if (!gl) return;
  let draw = await prepareDrawing(gl, scene);

  const markers = all(".hotspot"), places = all(".places button"), calm = matchMedia("(prefers-reduced-motion)").matches;
  const view = { yaw: scene.home[0], pitch: scene.home[1], zoom: 1 }, goal = { ...view };
  let spinning = false, stale = true, awake = false, last = 0, pending = [];

  function paint() {
    const { clientWidth: width, clientHeight: height } = canvas, density = Math.min(devicePixelRatio, 2);
    const size = [width, height].map((length) => Math.round(length * density));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    const [[sy, cy], [sp, cp]] = [view.yaw, view.pitch].map((a) => [Math.sin, Math.cos].map((f) => f(a * Math.PI / 180)));
    const turn = [[cy, 0, -sy], [-sp * sy, cp, -sp * cy], [cp * sy, sp, cp * cy]];
    const radius = FILL * view.zoom * Math.min(width, height) / 2;
    pending.push(draw(turn, [2 * radius / width, 2 * radius / height], view.pitch));
    scene.hotspots.forEach(({ position }, index) => {
      const [x, y, z] = turn.map((row) => row.reduce((sum, value, axis) => sum + value * position[axis], 0));
      const scale = radius / (1 - z / scene.distance);
      Object.assign(markers[index].style, { left: `${width / 2 + x * scale}px`, top: `${height / 2 - y * scale}px` });
    });
    markers.forEach(keepLabelOnStage);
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
    const moving = spinning || Object.keys(view).some((key) => Math.abs(goal[key] - view[key]) > (key === "zoom" ? 0.001 : 0.05));
    for (const key in view) view[key] += (goal[key] - view[key]) * share;
    if (moving || stale) paint();
    stale = false;
    dimHiddenMarkers();
    awake = !gl.isContextLost() && (moving || pending.length > 0);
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
    one(".spin").setAttribute("aria-pressed", on);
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
    for (const button of [markers[index], places[index]]) button.addEventListener("click", () => flyTo(...outlook, index));
    markers[index].addEventListener("focus", ({ target }) => isOnStage(target) || flyTo(...outlook, index));
  });
  one(".spin").addEventListener("click", () => spin(!spinning));

  for (const element of [canvas, one(".tools"), ...markers]) element.hidden = false;
  one(".poster").hidden = true;
  one(".hint").textContent = "Drag to turn · scroll or pinch to zoom";
  new ResizeObserver(wake).observe(canvas);
  spin(!calm && !markers.length); // markers are hard to hit while they move
})();
