# For slow models: five tasks from each field and five at each level; every modality goes in and comes out.
small: [2, 7, 12, 14, 21, 38, 47, 50, 52, 59, 62, 70, 77, 83, 86]
# For CI: quick dev tasks for which the embedded set delivers every file, with every modality in and out.
ci: [11, 17, 20, 41, 53, 56, 62, 65, 74, 83]
