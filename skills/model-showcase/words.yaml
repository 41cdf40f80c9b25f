asks:
  - {say: "showcase", given: 3d}
  - {say: "showcase, show off", role: verb, given: 3d}
like: [compose-page]
