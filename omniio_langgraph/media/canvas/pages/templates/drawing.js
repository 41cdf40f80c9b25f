// Draws the scene with WebGL 2. The model fits the unit sphere, and its light is looked up on a picture of a lit ball.
"use strict";

const VERTEX_SHADER = `#version 300 es
  layout(location = 0) in vec3 position;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec3 colour;
  layout(location = 3) in vec2 uv;
  uniform mat3 turn;
  uniform vec2 lens;
  uniform vec4 tint;
  uniform float away, pointSize, lift;
  out vec3 facing, paint;
  out vec2 place;
  out vec4 onScreen;
  void main() {
    vec3 seen = turn * position;
    float w = 1.0 - seen.z / away;
    gl_Position = vec4(seen.xy * lens, -(seen.z + lift) / 3.0, w);
    gl_PointSize = max(pointSize / w, 1.5);
    onScreen = gl_Position;
    facing = turn * normal;
    paint = mix(colour, tint.rgb, tint.a);
    place = uv;
  }`;

const FRAGMENT_SHADER = `#version 300 es
  precision highp float;
  uniform sampler2D light, picture;
  uniform float opacity;
  uniform bool textured, points, shadow;
  in vec3 facing, paint;
  in vec2 place;
  in vec4 onScreen;
  out vec4 result;
  void main() {
    vec4 texel = textured ? texture(picture, vec2(place.x, 1.0 - place.y)) : vec4(1.0);
    vec2 fade = clamp((1.0 - abs(onScreen.xy / onScreen.w)) / 0.15, 0.0, 1.0); // or the frame would cut the shadow off
    if (shadow) { result = vec4(0.0, 0.0, 0.0, texel.r * opacity * fade.x * fade.y); return; }
    vec3 n = points ? vec3((gl_PointCoord - 0.5) * vec2(1.6, -1.6), 0.8) : gl_FrontFacing ? facing : -facing;
    if (texel.a < 0.02 || (points && length(gl_PointCoord - 0.5) > 0.5)) discard;
    n = normalize(n);
    vec2 spot = vec2(0.25 + 0.245 * n.x, 0.5 - 0.49 * n.y);
    vec3 lit = paint * texel.rgb * textureLod(light, spot, 0.0).rgb + textureLod(light, spot + vec2(0.5, 0.0), 0.0).rgb;
    float alpha = texel.a * opacity;
    alpha += pow(1.0 - min(abs(n.z), 1.0), 2.0) * min(alpha, 1.0 - alpha); // glass hides more when seen edge on
    result = vec4(min(lit, 1.0) * alpha, alpha);
  }`;

function bytesOf(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function programOf(gl) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

async function textureOf(gl, address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return texture;
}

// Each attribute is [data, components, type], at its location in the vertex shader.
function geometryOf(gl, attributes, faces) {
  const geometry = gl.createVertexArray();
  gl.bindVertexArray(geometry);
  attributes.forEach(([data, components, type], location) => {
    if (!data) return;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, components, type, type !== gl.FLOAT, 0, 0);
  });
  if (faces) {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, faces, gl.STATIC_DRAW);
  }
  return geometry;
}

// Gives draw(turn, lens, pitch, tint), which returns a query for each hotspot that will tell whether it is in sight.
async function prepareDrawing(gl, scene) {
  const SKIN = 0.05; // a hotspot this little behind the surface is still in sight
  const program = programOf(gl), textures = {}, uniforms = {};
  const at = (name) => (uniforms[name] ??= gl.getUniformLocation(program, name));
  const set = (values) => Object.entries(values).forEach(([name, value]) => gl.uniform1f(at(name), Number(value)));
  for (const [name, address] of Object.entries(scene.pictures)) textures[name] = await textureOf(gl, address);

  const pieces = scene.pieces.map((piece) => {
    const [positions, normals, colours, uv, faces] = ["positions", "normals", "colours", "uv", "faces"]
      .map((name) => piece[name] && bytesOf(piece[name]));
    const attributes = [[positions, 3, gl.SHORT], [normals, 3, gl.SHORT], [colours, 3, gl.UNSIGNED_BYTE], [uv, 2, gl.FLOAT]];
    const count = faces ? faces.length / 4 : positions.length / 6;
    return { ...piece, geometry: geometryOf(gl, attributes, faces), points: !faces, count };
  });
  const corners = [[0, 0], [1, 0], [0, 1], [1, 1]], reach = scene.shadowReach;
  const ground = geometryOf(gl, [
    [new Float32Array(corners.flatMap(([x, z]) => [(2 * x - 1) * reach, scene.floor, (2 * z - 1) * reach])), 3, gl.FLOAT],
    [], [],
    [new Float32Array(corners.flatMap(([x, z]) => [x, 1 - z])), 2, gl.FLOAT],
  ]);
  const marks = geometryOf(gl, [[new Float32Array(scene.hotspots.flatMap((each) => each.position)), 3, gl.FLOAT]]);

  gl.useProgram(program);
  gl.uniform1i(at("picture"), 1);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  function wear(light, picture) {
    [light, picture ?? light].forEach((name, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, textures[name]);
    });
  }

  function drawPiece(piece) {
    wear(piece.light, piece.texture);
    set({ opacity: piece.opacity, textured: Boolean(piece.texture), points: piece.points });
    gl.bindVertexArray(piece.geometry);
    gl.depthMask(piece.opacity === 1);
    if (piece.points) return gl.drawArrays(gl.POINTS, 0, piece.count);
    if (piece.clear) { // far side first
      gl.enable(gl.CULL_FACE);
      for (const side of [gl.FRONT, gl.BACK]) {
        gl.cullFace(side);
        gl.drawElements(gl.TRIANGLES, piece.count, gl.UNSIGNED_INT, 0);
      }
      return gl.disable(gl.CULL_FACE);
    }
    return gl.drawElements(gl.TRIANGLES, piece.count, gl.UNSIGNED_INT, 0);
  }

  return function draw(turn, lens, pitch, tint) {
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(at("turn"), true, turn.flat());
    gl.uniform2fv(at("lens"), lens);
    gl.uniform4fv(at("tint"), tint);
    set({ away: scene.distance, lift: 0, pointSize: scene.pointRadius * lens[1] * gl.drawingBufferHeight });

    wear("shadow");
    set({ shadow: true, textured: true, opacity: Math.min(Math.max(pitch / 8, 0), 1) });
    gl.depthMask(false);
    gl.bindVertexArray(ground);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    set({ shadow: false });
    pieces.forEach(drawPiece);

    set({ shadow: true, opacity: 0, lift: SKIN, pointSize: 3 }); // drawn, but not to be seen
    gl.depthMask(false);
    gl.bindVertexArray(marks);
    return scene.hotspots.map((_, index) => {
      const query = gl.createQuery();
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
      gl.drawArrays(gl.POINTS, index, 1);
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
      return query;
    });
  };
}
