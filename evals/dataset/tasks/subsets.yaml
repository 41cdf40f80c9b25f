# For slow models: five tasks from each field and five at each level; every modality goes in and comes out.
small: [2, 7, 12, 14, 21, 38, 47, 50, 52, 59, 62, 70, 77, 83, 86]
# For CI: quick tasks for which the embedded set delivers every file, with every modality in and out.
ci: [1, 2, 3, 5, 7, 20, 36, 37, 45, 48]
