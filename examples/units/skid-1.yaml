# A packaged module with a controller of its own. A phase commands its service, and leaves the valves to it.
apiVersion: phaseline/v1
kind: Unit
metadata: { name: skid-1 }
spec:
  class: filter-skid
  description: Packaged filtration skid
  controlModules:
    - name: FT301
      description: Filtrate flow
      defaultTag: PV
      tags:
        PV: { type: REAL, writable: false, initial: 0, unit: L/min }
  cmRoles: { filtrate: FT301 }
  services:
    - name: filter
      description: Filter one load, and complete
      mtp:
        procedure: 1
        parameters:
          pressure: { type: REAL }
    - { name: leak-test, description: Pressure-hold test of the filter; gives the drop in mbar }
  simulation:
    services:
      filter: { after: 8s }
      leak-test: { after: 2s, returns: 12.5 }
    modelST: |
      IF MTP_STATE('skid-1', 'filter') = 'Execute' THEN WRITE('FT301.PV', 90); ELSE WRITE('FT301.PV', 0); END_IF;
