asks:
  - {say: "showcase", given: 3d}
  - {say: "showcase, show off", role: verb, given: 3d}
holds: [render-3d, compose-page]
like: [compose-page]
