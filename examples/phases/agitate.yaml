# Written against one role, so the recipe uses it on both units.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: agitate }
spec:
  description: Stir for a time
  timeoutSeconds: 1800
  cmRoles: [agitator]
  parameters:
    - { name: speed, type: REAL, default: 120, minValue: 20, maxValue: 200, unit: rpm }
    - { name: duration, type: REAL, default: 30, minValue: 1, maxValue: 600, unit: s }
  actionChart:
    initialStep: stir
    steps:
      - name: stir
        description: Stir
        pausePoint: true
        actionST: WRITE('agitator.SP', speed);
      - name: rest
        description: Stop the agitator
        actionST: WRITE('agitator.SP', 0);
    transitions:
      - { from: stir, to: rest, conditionST: stir.T >= duration }
  holdingChart: &rest
    initialStep: rest
    steps:
      - { name: rest, description: Stop the agitator, actionST: "WRITE('agitator.SP', 0);" }
  stoppingChart: *rest
  abortingChart: *rest
  restartingChart:
    initialStep: stir_again
    steps:
      - name: stir_again
        description: Stir again
        actionST: IF STEP_ACTIVE('stir') THEN WRITE('agitator.SP', speed); END_IF;
