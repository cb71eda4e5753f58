# Metered by a totaliser and not by time, so a Hold in the middle changes nothing of the amount.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: add-concentrate }
spec:
  description: Meter concentrate from a drum
  timeoutSeconds: 14400
  cmRoles: [dosing]
  parameters:
    - { name: amount, type: REAL, default: 30, minValue: 1, maxValue: 50, unit: L }
  outputs:
    - { name: amount_actual, type: REAL, unit: L }
  actionChart:
    initialStep: connect
    steps:
      - name: connect
        description: Connect the drum
        pausePoint: true
        holdAfterSeconds: 1800
        onControlGap: Extend
        actionST: |
          checked_by := PROMPT('Is the concentrate drum connected?');
          WRITE('dosing.ZERO', TRUE);
      - name: dose
        description: Add concentrate
        holdAfterSeconds: 60
        actionST: WRITE('dosing.CMD', TRUE);
      - name: record
        description: Stop the pump, and record
        actionST: |
          WRITE('dosing.CMD', FALSE);
          amount_actual := READ('dosing.TOTAL');
    transitions:
      - { from: connect, to: dose, conditionST: "READ('dosing.TOTAL') = 0" }
      - { from: dose, to: record, conditionST: "READ('dosing.TOTAL') >= amount" }
  holdingChart: &pump-off
    initialStep: pump_off
    steps:
      - { name: pump_off, description: Stop the pump, actionST: "WRITE('dosing.CMD', FALSE);" }
  stoppingChart: *pump-off
  abortingChart: *pump-off
  restartingChart:
    initialStep: pump_on
    steps:
      - name: pump_on
        description: Run the pump if dosing
        actionST: IF STEP_ACTIVE('dose') THEN WRITE('dosing.CMD', TRUE); END_IF;
