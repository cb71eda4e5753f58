/** Looking at an OPC UA server from the unit editor. Nothing here writes to it. */
import type { Scalar, ScalarType, UnitConnection } from '../../engine/documents/model.ts';

/** With neither `browse` nor `read`, it only tests the connection. */
export interface ProbeRequest {
  connection: UnitConnection;
  /** Lists the children of this node. An empty string stands for the Objects folder. */
  browse?: string;
  /** Describes these nodes, with their present values. */
  read?: string[];
}

export interface NodeView {
  /** By namespace URI, as a document takes it. */
  nodeId: string;
  name: string;
  kind: 'object' | 'variable' | 'method';
  /** The server's name for its data type, and the tag type that fits it, if one does. */
  dataType?: string;
  type?: ScalarType;
  writable?: boolean;
  value?: Scalar;
  /** Why it has no good value. */
  problem?: string;
}

export type ProbeAnswer =
  | { ok: true; server: string; security: string; children: NodeView[]; more: boolean; nodes: NodeView[] }
  /** `certificate` is the thumbprint of a server that is not trusted yet. */
  | { ok: false; problem: string; certificate?: string };
