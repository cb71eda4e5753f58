# A small plant for the server's tests.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: tank }
spec:
  class: vessel
  controlModules:
    - { name: xv, defaultTag: CMD, tags: { CMD: { type: BOOL, writable: true } } }
    - { name: lt, defaultTag: PV, tags: { PV: { type: REAL, unit: L } } }
  cmRoles: { inlet: xv, level: lt }
  services: [{ name: flush }]
  simulation:
    modelST: IF READ('xv.CMD') THEN WRITE('lt.PV', READ('lt.PV') + SCAN_SECONDS); END_IF;
    services: { flush: { after: 5s, returns: 42 } }
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: bench }
spec:
  class: desk
  simulation: {}
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: feeder }
spec:
  class: vessel
  cmRoles: { inlet: tank/xv }
  simulation: {}
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: fill }
spec:
  cmRoles: [inlet]
  parameters:
    - { name: seconds, type: REAL, default: 10, minValue: 0, maxValue: 300 }
  actionChart:
    initialStep: open
    steps:
      - { name: open, actionST: "MESSAGE('opening'); WRITE('inlet.CMD', TRUE);" }
      - { name: dwell, onControlGap: Hold }
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE); MESSAGE('shut');" }
    transitions:
      - { from: open, to: dwell }
      - { from: dwell, to: shut, conditionST: dwell.T >= seconds }
  holdingChart: &shut
    initialStep: shut
    steps: [{ name: shut, actionST: "WRITE('inlet.CMD', FALSE);" }]
  resettingChart: *shut
  restartingChart:
    initialStep: reopen
    steps: [{ name: reopen, actionST: "IF STEP_ACTIVE('dwell') THEN WRITE('inlet.CMD', TRUE); END_IF;" }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: weigh }
spec:
  outputs: [{ name: weight, type: REAL }]
  actionChart:
    initialStep: ask
    steps:
      - name: ask
        onControlGap: Extend
        actionST: |
          MESSAGE('asking');
          weight := PROMPT_VALUE('How much was added?', 0, 10, 'kg');
          MESSAGE('answered');
          WAIT(2);
          MESSAGE('settled');
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: witness }
spec:
  actionChart:
    initialStep: ask
    steps: [{ name: ask, verifyPrompts: true, actionST: "who := PROMPT('Is the lid on?');" }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: assay }
spec:
  outputs: [{ name: ph, type: REAL }]
  actionChart:
    initialStep: await
    steps: [{ name: await, actionST: "ph := AWAIT_RESULT('ph', 0, 14);" }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: flush }
spec:
  outputs: [{ name: litres, type: REAL }]
  actionChart:
    initialStep: call
    steps: [{ name: call, actionST: "litres := CALL_SERVICE('tank', 'flush');" }]
