# The outlines of PowerPoint's commoner shapes. Each point is a share of the width and of the height, and an `s`
# adds a share of the shorter side. Their adjustments are taken to be the usual ones.
triangle: 0.5,0 1,1 0,1
rtTriangle: 0,0 1,1 0,1
diamond: 0.5,0 1,0.5 0.5,1 0,0.5
flowChartDecision: 0.5,0 1,0.5 0.5,1 0,0.5
parallelogram: 0s0.25,0 1,0 1s-0.25,1 0,1
trapezoid: 0s0.25,0 1s-0.25,0 1,1 0,1
hexagon: 0s0.25,0 1s-0.25,0 1,0.5 1s-0.25,1 0s0.25,1 0,0.5
homePlate: 0,0 1s-0.5,0 1,0.5 1s-0.5,1 0,1
chevron: 0,0 1s-0.5,0 1,0.5 1s-0.5,1 0,1 0s0.5,0.5
rightArrow: 0,0.25 1s-0.5,0.25 1s-0.5,0 1,0.5 1s-0.5,1 1s-0.5,0.75 0,0.75
leftArrow: 1,0.25 0s0.5,0.25 0s0.5,0 0,0.5 0s0.5,1 0s0.5,0.75 1,0.75
downArrow: 0.25,0 0.75,0 0.75,1s-0.5 1,1s-0.5 0.5,1 0,1s-0.5 0.25,1s-0.5
upArrow: 0.25,1 0.75,1 0.75,0s0.5 1,0s0.5 0.5,0 0,0s0.5 0.25,0s0.5
line: 0,0 1,1
straightConnector1: 0,0 1,1
bentConnector2: 0,0 1,0 1,1
bentConnector3: 0,0 0.5,0 0.5,1 1,1
