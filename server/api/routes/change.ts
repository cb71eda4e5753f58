import type { Route } from '../route.ts';

export const CHANGE_ROUTES: Route[] = [];
