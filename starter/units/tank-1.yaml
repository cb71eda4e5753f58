# The equipment. To drive the real thing, put a `connection` in place of `simulation`.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: tank-1 }
spec:
  class: tank
  description: A tank with an inlet valve and a level transmitter
  controlModules:
    - name: XV101
      description: Inlet valve
      tags:
        CMD: { type: BOOL, writable: true }
        OPEN: { type: BOOL }
    - name: LT101
      description: Volume in the tank
      tags:
        PV: { type: REAL, initial: 0, unit: L }
  cmRoles: { inlet: XV101, level: LT101 }
  simulation:
    modelST: |
      WRITE('XV101.OPEN', READ('XV101.CMD'));
      IF READ('XV101.OPEN') THEN WRITE('LT101.PV', READ('LT101.PV') + 10.0 * SCAN_SECONDS); END_IF;
