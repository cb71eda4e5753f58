# A 1,000 L buffer make-up tank. The physics run many times faster than life, so that a demo takes minutes.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: mixer-1 }
spec:
  class: mixing-tank
  description: Buffer make-up tank, 1,000 L
  scope: demo.line1
  controlModules:
    - name: XV101
      description: Purified water inlet valve
      defaultTag: CMD
      tags: &valve
        CMD: { type: BOOL, writable: true, initial: false }
        OPEN: { type: BOOL, writable: false, initial: false }
    - name: XV102
      description: Drain valve
      defaultTag: CMD
      tags: *valve
    - name: LT101
      description: Volume, with a high-level switch
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 0, unit: L }
        HH: { type: BOOL, writable: false, initial: false }
    - name: M101
      description: Agitator
      defaultTag: SP
      tags:
        SP: { type: REAL, writable: true, initial: 0, unit: rpm }
        PV: { type: REAL, writable: false, initial: 0, unit: rpm }
    - name: P101
      description: Concentrate dosing pump
      defaultTag: CMD
      tags:
        CMD: { type: BOOL, writable: true, initial: false }
        TOTAL: { type: REAL, writable: false, initial: 0, unit: L }
        ZERO: { type: BOOL, writable: true, momentary: true, initial: false }
    - name: AT101
      description: Conductivity
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 0, unit: mS/cm }
    - name: XV103
      description: Outlet valve to the transfer line
      defaultTag: CMD
      tags: *valve
  cmRoles: { water: XV101, drain: XV102, volume: LT101, agitator: M101, dosing: P101, conductivity: AT101 }
  services:
    - { name: flush, description: Rinse from the cleaning skid; gives the litres used }
  safeStateChart:
    initialStep: isolate
    steps:
      - name: isolate
        actionST: |
          WRITE('water.CMD', FALSE);
          WRITE('dosing.CMD', FALSE);
          WRITE('drain.CMD', FALSE);
          WRITE('XV103.CMD', FALSE);
          WRITE('agitator.SP', 0);
          MESSAGE('Mixer isolated');
  simulation:
    services:
      mixer-1/flush: { after: 4s, returns: 35 }
    modelST: |
      VAR litres, salt, added, outflow, drained, speed : REAL; END_VAR
      litres := READ('LT101.PV');
      salt := READ('AT101.PV') * litres;

      IF READ('XV101.OPEN') THEN litres := litres + 40 * SCAN_SECONDS; END_IF;
      IF READ('P101.CMD') THEN
        added := 2.5 * SCAN_SECONDS;
        litres := litres + added;
        salt := salt + 250 * added;
        WRITE('P101.TOTAL', READ('P101.TOTAL') + added);
      END_IF;
      IF READ('XV102.OPEN') THEN outflow := 80; END_IF;
      IF READ('XV103.OPEN') THEN outflow := outflow + 30; END_IF;
      IF outflow > 0 AND litres > 0 THEN
        drained := MIN(litres, outflow * SCAN_SECONDS);
        salt := salt * (1 - drained / litres);
        litres := litres - drained;
      END_IF;
      IF READ('P101.ZERO') THEN WRITE('P101.TOTAL', 0); WRITE('P101.ZERO', FALSE); END_IF;

      WRITE('AT101.PV', salt / MAX(litres, 1));
      WRITE('LT101.PV', MIN(litres, 1000));
      WRITE('LT101.HH', litres >= 950);
      WRITE('XV101.OPEN', READ('XV101.CMD'));
      WRITE('XV102.OPEN', READ('XV102.CMD'));
      WRITE('XV103.OPEN', READ('XV103.CMD'));

      speed := READ('M101.PV');
      WRITE('M101.PV', speed + LIMIT(-60 * SCAN_SECONDS, READ('M101.SP') - speed, 60 * SCAN_SECONDS));
