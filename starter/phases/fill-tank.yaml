# What to do. It names equipment by role, so it runs on any unit that has these roles.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: fill-tank }
spec:
  description: Fill the tank to a target volume
  cmRoles: [inlet, level]
  parameters:
    - { name: target, type: REAL, default: 200, minValue: 50, maxValue: 900, unit: L }
  outputs:
    - { name: filled, type: REAL, unit: L }
  actionChart:
    initialStep: fill
    steps:
      - name: fill
        description: Open the inlet
        holdAfterSeconds: 120
        actionST: WRITE('inlet.CMD', TRUE);
      - name: shut
        description: Shut the inlet
        holdAfterSeconds: 10
        actionST: WRITE('inlet.CMD', FALSE);
      - name: record
        description: Record the volume
        pausePoint: true
        actionST: filled := READ('level.PV');
    transitions:
      - { from: fill, to: shut, conditionST: "READ('level.PV') >= target" }
      - { from: shut, to: record, conditionST: "NOT READ('inlet.OPEN')" }
  # A valve stays as it was left, so every way out of the phase shuts it.
  holdingChart: &isolate
    initialStep: isolate
    steps:
      - { name: isolate, description: Shut the inlet, actionST: "WRITE('inlet.CMD', FALSE);" }
  stoppingChart: *isolate
  abortingChart: *isolate
  restartingChart:
    initialStep: reopen
    steps:
      - name: reopen
        description: Reopen the inlet if it was filling
        actionST: IF STEP_ACTIVE('fill') THEN WRITE('inlet.CMD', TRUE); END_IF;
