// The build puts the minified text of board.css and of frame.css in place of these names.
declare const BOARD_CSS: string;
declare const FRAME_CSS: string;
