# Two phases for the edge runtime's tests: one whose holding chart can be armed, and one whose cannot.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: staged-fill }
spec:
  cmRoles: [inlet, level, agitator]
  parameters:
    - { name: litres, type: REAL, default: 9 }
    - { name: idleRpm, type: REAL, default: 5 }
  actionChart:
    initialStep: fill
    steps:
      # It opens the valve again and again, so that a write is on its way whenever the link is cut.
      - name: fill
        timeoutSeconds: 300
        actionST: WHILE READ('level.PV') < litres DO WRITE('inlet.CMD', TRUE); WAIT(0.2); END_WHILE;
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE);" }
    transitions: [{ from: fill, to: shut }]
  holdingChart:
    initialStep: shut
    steps:
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE); MESSAGE('inlet shut');" }
      - { name: idle, actionST: "WRITE('agitator.SP', 100.0 / idleRpm);" }
    transitions: [{ from: shut, to: idle, conditionST: shut.T >= T#1s }]
  restartingChart:
    initialStep: reopen
    steps: [{ name: reopen, actionST: "WRITE('inlet.CMD', TRUE);" }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: fallback-fill }
spec:
  cmRoles: [inlet, level]
  parameters: [{ name: litres, type: REAL, default: 9 }]
  actionChart:
    initialStep: open
    steps:
      - { name: open, timeoutSeconds: 300, actionST: "WRITE('inlet.CMD', TRUE);" }
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE);" }
    transitions: [{ from: open, to: shut, conditionST: "READ('level.PV') >= litres" }]
  holdingChart:
    initialStep: shut
    steps: [{ name: shut, actionST: "IF STEP_ACTIVE('open') THEN MESSAGE('held while filling'); END_IF;" }]
  restartingChart:
    initialStep: reopen
    steps: [{ name: reopen, actionST: "WRITE('inlet.CMD', TRUE);" }]
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: tank }
spec:
  class: vessel
  controlModules:
    - { name: xv, tags: { CMD: { type: BOOL, writable: true } } }
    - { name: lt, tags: { PV: { type: REAL, unit: L } } }
    - { name: ag, tags: { SP: { type: REAL, writable: true } } }
    - { name: header, tags: { REFILLED: { type: REAL, unit: L } } }
  cmRoles: { inlet: xv, level: lt, agitator: ag }
  safeStateChart:
    initialStep: safe
    steps: [{ name: safe, actionST: "WRITE('xv.CMD', FALSE); MESSAGE('made safe');" }]
  simulation:
    # The header tank gives 5 L, and 5 more once the valve has been shut. So a fill stays half done, however slow a test is.
    modelST: |
      IF READ('xv.CMD') THEN
        WRITE('lt.PV', MIN(READ('lt.PV') + 20 * SCAN_SECONDS, 5 + READ('header.REFILLED')));
      ELSIF READ('lt.PV') > 0 THEN
        WRITE('header.REFILLED', 5);
      END_IF;
