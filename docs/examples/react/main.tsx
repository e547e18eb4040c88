import { createClient } from 'parlour-client';
import { ParlourProvider } from 'parlour-client/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';

const parlour = createClient({
  url: import.meta.env.VITE_PARLOUR_URL ?? 'http://localhost:3000',
  token: localStorage.getItem('token'),
  onToken: ({ token }) => localStorage.setItem('token', token),
});
await parlour.ensureGuest().catch(alert);

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <ParlourProvider client={parlour}>
      <App />
    </ParlourProvider>
  </StrictMode>,
);
