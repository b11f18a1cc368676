import { defineConfig } from 'vite';

export default defineConfig({
  // The built package stands in for the copy that a site would host.
  publicDir: '../../dist',
  server: { headers: { 'Document-Isolation-Policy': 'isolate-and-credentialless' } },
});
