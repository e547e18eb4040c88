import { render } from 'preact';
import './styles/theme.css';

render(<h1>Parlour</h1>, document.body);
