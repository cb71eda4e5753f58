import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// Host and Origin both keep naming the development server, so the product's same-origin check holds as it is.
const product = { target: 'http://127.0.0.1:4080', changeOrigin: false };

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    chunkSizeWarningLimit: 4_500,
    // Directives in libraries, such as "use client", mean nothing in a bundle for the browser alone.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: {
    host: '127.0.0.1',
    proxy: { '/api/v1': product, '/healthz': product, '/socket.io': { ...product, ws: true } },
  },
});
