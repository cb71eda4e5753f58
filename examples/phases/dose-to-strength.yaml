# Works its dose out from an assay, which a recipe takes from the output of an earlier phase.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: dose-to-strength }
spec:
  description: Add as much active ingredient as the assay is short of
  cmRoles: [active, volume]
  parameters:
    - { name: assay, type: REAL, default: 96.5, minValue: 80, maxValue: 110, unit: '%' }
    - { name: strength, type: REAL, default: 100, minValue: 90, maxValue: 105, unit: '%' }
  outputs:
    - { name: dose, type: REAL, unit: L }
    - { name: dose_actual, type: REAL, unit: L }
  holdWhen:
    - { conditionST: "READ('volume.HH')", reason: High level in the reactor }
  actionChart:
    initialStep: calculate
    steps:
      - name: calculate
        description: Work out the dose
        pausePoint: true
        holdAfterSeconds: 10
        actionST: |
          dose := MAX(0, strength - assay) / 100 * READ('volume.PV');
          MESSAGE(CONCAT('An assay of ', assay, ' % calls for ', REAL_TO_INT(dose * 10) / 10.0, ' L'));
          WRITE('active.ZERO', TRUE);
      - name: add
        description: Add the active ingredient
        holdAfterSeconds: 180
        actionST: WRITE('active.CMD', TRUE);
      - name: record
        description: Stop the pump, and record
        actionST: |
          WRITE('active.CMD', FALSE);
          dose_actual := READ('active.TOTAL');
    transitions:
      - { from: calculate, to: add, conditionST: "READ('active.TOTAL') = 0 AND dose > 0" }
      - { from: calculate, to: record, conditionST: "READ('active.TOTAL') = 0 AND dose = 0" }
      - { from: add, to: record, conditionST: "READ('active.TOTAL') >= dose" }
  holdingChart: &pump-off
    initialStep: pump_off
    steps:
      - { name: pump_off, description: Stop the pump, actionST: "WRITE('active.CMD', FALSE);" }
  stoppingChart: *pump-off
  abortingChart: *pump-off
  restartingChart:
    initialStep: pump_on
    steps:
      - name: pump_on
        description: Run the pump if dosing
        actionST: IF STEP_ACTIVE('add') THEN WRITE('active.CMD', TRUE); END_IF;
