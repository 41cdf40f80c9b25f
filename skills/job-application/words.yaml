asks:
  - say: >-
      (apply|applying) (for|to), job application, job (hunt|search|interview), vacancy, recruiter, hiring manager,
      (my|an|the) interview (for|at|with)
    role: occasion
reads:
  - {say: interview, params: {make: [deck]}}
