# A 2,000 L jacketed reactor. The physics run many times faster than life, so that a demo takes minutes.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: reactor-1 }
spec:
  class: reactor
  description: Jacketed reactor, 2,000 L
  scope: demo.line1
  controlModules:
    - name: XV201
      description: Solvent inlet valve
      defaultTag: CMD
      tags: &valve
        CMD: { type: BOOL, writable: true, initial: false }
        OPEN: { type: BOOL, writable: false, initial: false }
    - name: XV202
      description: Bottom outlet valve
      defaultTag: CMD
      tags: *valve
    - name: XV203
      description: Vent valve
      defaultTag: CMD
      tags:
        CMD: { type: BOOL, writable: true, initial: true }
        OPEN: { type: BOOL, writable: false, initial: true }
    - name: LT201
      description: Volume, with a high-level switch
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 0, unit: L }
        HH: { type: BOOL, writable: false, initial: false }
    - name: M201
      description: Agitator
      defaultTag: SP
      tags:
        SP: { type: REAL, writable: true, initial: 0, unit: rpm }
        PV: { type: REAL, writable: false, initial: 0, unit: rpm }
    - name: TIC201
      description: Contents temperature, controlled through the jacket
      defaultTag: PV
      tags:
        SP: { type: REAL, writable: true, initial: 20, unit: °C }
        PV: { type: REAL, writable: false, initial: 20, unit: °C }
    - name: PT201
      description: Head-space pressure
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 0, unit: barg }
    - name: P201
      description: Acid dosing pump
      defaultTag: CMD
      tags:
        CMD: { type: BOOL, writable: true, initial: false }
    - name: P202
      description: Base dosing pump
      defaultTag: CMD
      tags:
        CMD: { type: BOOL, writable: true, initial: false }
    - name: AT201
      description: pH probe
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 8.4, unit: pH }
    - name: XV204
      description: Inlet valve from the transfer line
      defaultTag: CMD
      tags: *valve
    - name: P203
      description: Active ingredient dosing pump
      defaultTag: CMD
      tags:
        CMD: { type: BOOL, writable: true, initial: false }
        TOTAL: { type: REAL, writable: false, initial: 0, unit: L }
        ZERO: { type: BOOL, writable: true, momentary: true, initial: false }
  cmRoles:
    solvent: XV201
    drain: XV202
    vent: XV203
    volume: LT201
    agitator: M201
    temperature: TIC201
    pressure: PT201
    acid: P201
    base: P202
    ph: AT201
    inlet: XV204
    active: P203
    # A phase that uses these two takes the mixer as well as the reactor.
    source_outlet: mixer-1/XV103
    source_volume: mixer-1/LT101
  safeStateChart:
    initialStep: isolate
    steps:
      - name: isolate
        actionST: |
          WRITE('solvent.CMD', FALSE);
          WRITE('acid.CMD', FALSE);
          WRITE('base.CMD', FALSE);
          WRITE('inlet.CMD', FALSE);
          WRITE('active.CMD', FALSE);
          WRITE('drain.CMD', FALSE);
          WRITE('temperature.SP', 20);
          MESSAGE('Reactor isolated, and cooling');
  simulation:
    modelST: |
      VAR litres, celsius, speed : REAL; END_VAR
      litres := READ('LT201.PV');
      IF READ('XV201.OPEN') THEN litres := litres + 60 * SCAN_SECONDS; END_IF;
      IF READ('XV202.OPEN') THEN litres := litres - 120 * SCAN_SECONDS; END_IF;
      (* A model sees only its own unit, so this is the rate at which the mixer's model empties. *)
      IF READ('XV204.OPEN') THEN litres := litres + 30 * SCAN_SECONDS; END_IF;
      IF READ('P203.CMD') THEN
        litres := litres + 2 * SCAN_SECONDS;
        WRITE('P203.TOTAL', READ('P203.TOTAL') + 2 * SCAN_SECONDS);
      END_IF;
      IF READ('P203.ZERO') THEN WRITE('P203.TOTAL', 0); WRITE('P203.ZERO', FALSE); END_IF;
      WRITE('LT201.PV', LIMIT(0, litres, 2000));
      WRITE('LT201.HH', litres >= 1900);

      (* The contents follow the setpoint with a lag of 5 s, and settle on it. *)
      celsius := READ('TIC201.SP') + (READ('TIC201.PV') - READ('TIC201.SP')) * EXP(-SCAN_SECONDS / 5);
      IF ABS(celsius - READ('TIC201.SP')) < 0.01 THEN celsius := READ('TIC201.SP'); END_IF;
      WRITE('TIC201.PV', celsius);

      (* With the vent shut, roughly the pressure of saturated steam. *)
      IF READ('XV203.OPEN') OR celsius <= 100 THEN
        WRITE('PT201.PV', 0);
      ELSE
        WRITE('PT201.PV', (celsius / 100) ** 4 - 1);
      END_IF;

      IF READ('P201.CMD') THEN WRITE('AT201.PV', MAX(1, READ('AT201.PV') - 0.2 * SCAN_SECONDS)); END_IF;
      IF READ('P202.CMD') THEN WRITE('AT201.PV', MIN(13, READ('AT201.PV') + 0.2 * SCAN_SECONDS)); END_IF;

      WRITE('XV201.OPEN', READ('XV201.CMD'));
      WRITE('XV202.OPEN', READ('XV202.CMD'));
      WRITE('XV203.OPEN', READ('XV203.CMD'));
      WRITE('XV204.OPEN', READ('XV204.CMD'));
      speed := READ('M201.PV');
      WRITE('M201.PV', speed + LIMIT(-60 * SCAN_SECONDS, READ('M201.SP') - speed, 60 * SCAN_SECONDS));
