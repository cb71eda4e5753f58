# Equipment that refuses, and phases that are in the middle of something when their OPC UA server goes away.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: stubborn }
spec:
  class: filter-skid
  controlModules: [{ name: ft, tags: { PV: { type: REAL } } }]
  services:
    - { name: purge }
    - { name: willing, mtp: { procedure: 1 } }
    - { name: deaf, timeoutSeconds: 3, mtp: { procedure: 1 } }
  simulation:
    services: { purge: { fails: no air }, deaf: { hangs: true } }
---
apiVersion: phaseline/v1
kind: Unit
metadata: { name: washer }
spec:
  class: washer
  controlModules:
    - { name: pump, tags: { CMD: { type: BOOL, writable: true } } }
    - { name: probe, tags: { READY: { type: BOOL, initial: true }, CLEAN: { type: BOOL } } }
  cmRoles: { pump: pump, probe: probe }
  safeStateChart:
    initialStep: safe
    steps: [{ name: safe, actionST: "WRITE('pump.CMD', FALSE);" }]
  simulation:
    modelST: WRITE('probe.CLEAN', FALSE);
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: ask }
spec:
  parameters: [{ name: what, type: STRING }]
  actionChart:
    initialStep: ask
    steps:
      - name: ask
        timeoutSeconds: 300
        actionST: |
          IF what = 'purge' THEN CALL_SERVICE('stubborn', 'purge'); END_IF;
          IF what = 'willing' THEN MTP_COMMAND('stubborn', 'willing', 'Unhold'); END_IF;
          IF what = 'deaf' THEN MTP_COMMAND('stubborn', 'deaf', 'Start'); END_IF;
---
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: wash }
spec:
  cmRoles: [pump, probe]
  actionChart:
    initialStep: wash
    steps:
      - { name: wash, timeoutSeconds: 300, actionST: "WRITE('pump.CMD', TRUE);" }
      - { name: rest, actionST: "WRITE('pump.CMD', FALSE);" }
    transitions: [{ from: wash, to: rest, conditionST: "READ('probe.CLEAN')" }]
  restartingChart:
    initialStep: pump
    steps: [{ name: pump, actionST: "WRITE('pump.CMD', TRUE);" }]
---
# Its guard is true of the last value that was seen. The bound stands in for the 2 minutes that a failing guard is given.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: check }
spec:
  cmRoles: [probe]
  actionChart:
    initialStep: ask
    steps:
      - { name: ask, holdAfterSeconds: 300, actionST: "PROMPT('Now?');" }
      - { name: look, holdAfterSeconds: 1 }
      - { name: done, actionST: "MESSAGE('ready');" }
    transitions:
      - { from: ask, to: look }
      - { from: look, to: done, conditionST: "READ('probe.READY')" }
