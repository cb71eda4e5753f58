# Two vessels, each behind an edge runtime of its own. The mixer's outlet is the store's valve.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: mixer }
spec:
  class: mixer
  controlModules:
    - { name: xv, tags: { CMD: { type: BOOL, writable: true } } }
    - { name: ag, tags: { SP: { type: REAL, writable: true } } }
    - { name: lt, tags: { PV: { type: REAL, unit: L } } }
  cmRoles: { inlet: xv, agitator: ag, level: lt, outlet: store/xv }
  safeStateChart:
    initialStep: safe
    steps: [{ name: safe, actionST: "WRITE('xv.CMD', FALSE); MESSAGE('made safe');" }]
  connection:
    { endpoint: 'opc.tcp://127.0.0.1:1', security: None, namespace: 'urn:rig', edge: { name: north, heartbeatSeconds: 3 } }
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: store }
spec:
  class: store
  controlModules:
    - { name: xv, tags: { CMD: { type: BOOL, writable: true } } }
    - { name: ag, tags: { SP: { type: REAL, writable: true } } }
    - { name: lt, tags: { PV: { type: REAL, unit: L } } }
  cmRoles: { inlet: xv, agitator: ag, level: lt }
  safeStateChart:
    initialStep: safe
    steps: [{ name: safe, actionST: "WRITE('xv.CMD', FALSE); MESSAGE('made safe');" }]
  connection:
    { endpoint: 'opc.tcp://127.0.0.1:2', security: None, namespace: 'urn:rig', edge: { name: south, heartbeatSeconds: 3 } }
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: charge }
spec:
  cmRoles: [inlet, agitator]
  parameters:
    - { name: seconds, type: REAL, default: 10, minValue: 0, maxValue: 300 }
    - { name: idleRpm, type: REAL, default: 5 }
  actionChart:
    initialStep: open
    steps:
      - { name: open, actionST: "WRITE('inlet.CMD', TRUE);" }
      - { name: dwell, onControlGap: Extend }
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE);" }
    transitions:
      - { from: open, to: dwell }
      - { from: dwell, to: shut, conditionST: dwell.T >= seconds }
  holdingChart:
    initialStep: idle
    steps: [{ name: idle, actionST: "WRITE('agitator.SP', 100.0 / idleRpm); WRITE('inlet.CMD', FALSE); MESSAGE('idling');" }]
  restartingChart:
    initialStep: reopen
    steps: [{ name: reopen, actionST: "IF STEP_ACTIVE('dwell') THEN WRITE('inlet.CMD', TRUE); END_IF;" }]
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: transfer }
spec:
  cmRoles: [inlet, outlet, level]
  actionChart:
    initialStep: open
    steps: [{ name: open, actionST: "WRITE('inlet.CMD', TRUE); WRITE('outlet.CMD', TRUE);" }, { name: done }]
    transitions: [{ from: open, to: done, conditionST: "READ('level.PV') > 9.0" }]
  holdingChart:
    initialStep: shut
    steps: [{ name: shut, actionST: "WRITE('inlet.CMD', FALSE); WRITE('outlet.CMD', FALSE);" }]
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: charge-both }
spec:
  procedure:
    initialStep: a
    steps:
      - { name: a, templateRef: { kind: PhaseTemplate, name: charge }, unit: mixer, parameters: { seconds: 1 } }
      - name: b
        templateRef: { kind: PhaseTemplate, name: charge }
        unit: mixer
        parameters: { seconds: 1, idleRpm: 4 }
      - { name: c, templateRef: { kind: PhaseTemplate, name: charge }, unit: store, parameters: { seconds: 1 } }
    transitions: [{ from: a, to: b }, { from: b, to: c }]
