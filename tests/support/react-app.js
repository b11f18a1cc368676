import { createElement as tag, StrictMode, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const root = createRoot(document.querySelector('main'));

function App() {
  const [count, setCount] = useState(10);
  const [readies, setReadies] = useState(0);
  const ref = useRef();
  useEffect(() => {
    const { current } = ref;
    const note = () => setReadies((before) => before + 1);
    current.addEventListener('ready', note);
    return () => current.removeEventListener('ready', note);
  }, []);
  return tag(
    'div',
    null,
    tag('p', null, `ready ${readies} time`),
    tag('button', { onClick: () => setCount(20) }, 'More'),
    tag('button', { onClick: () => root.unmount() }, 'Leave'),
    tag('boid-flock', { ref, count }),
  );
}

root.render(tag(StrictMode, null, tag(App)));
