# `holdWhen` watches the level switch whatever the steps are doing, and bars a Start or Restart while it is made.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: add-water }
spec:
  description: Make up to volume with water
  cmRoles: [water, volume]
  parameters:
    - { name: target, type: REAL, default: 600, minValue: 100, maxValue: 850, unit: L }
  outputs:
    - { name: target_actual, type: REAL, unit: L }
  holdWhen:
    - { conditionST: "READ('volume.HH')", reason: High level in the tank }
  actionChart:
    initialStep: fill
    steps:
      - name: fill
        description: Add water
        holdAfterSeconds: 60
        actionST: WRITE('water.CMD', TRUE);
      - name: shut
        description: Shut the water
        holdAfterSeconds: 10
        actionST: WRITE('water.CMD', FALSE);
      - name: record
        description: Record the volume
        pausePoint: true
        actionST: target_actual := READ('volume.PV');
    transitions:
      - { from: fill, to: shut, conditionST: "READ('volume.PV') >= target" }
      - { from: shut, to: record, conditionST: "NOT READ('water.OPEN')" }
  holdingChart: &shut
    initialStep: shut
    steps:
      - { name: shut, description: Shut the water, actionST: "WRITE('water.CMD', FALSE);" }
  stoppingChart: *shut
  abortingChart: *shut
  restartingChart:
    initialStep: reopen
    steps:
      - name: reopen
        description: Reopen if filling
        actionST: IF STEP_ACTIVE('fill') THEN WRITE('water.CMD', TRUE); END_IF;
