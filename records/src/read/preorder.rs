//! The tree of moves in XQF and CCBridge files. The first node has no move. Each is followed by its
//! whole continuation, and then by its alternative.

use liangyi_core::Square;

use super::draft::{Draft, Link, NodeId};

pub(super) struct Node<'a> {
    /// From and to; `None` is off the board.
    pub squares: [Option<Square>; 2],
    pub has_sequel: bool,
    pub has_alternative: bool,
    pub comment: &'a [u8],
}

/// Takes four bytes off the front.
pub(super) fn take_four(bytes: &mut &[u8]) -> Option<[u8; 4]> {
    bytes.split_off(..4)?.first_chunk().copied()
}

/// The nodes that `take_node` takes off `body`, up to the end of the tree. Spare bytes may follow.
pub(super) fn nodes<'a>(
    mut body: &'a [u8],
    take_node: impl Fn(&mut &'a [u8]) -> Option<Node<'a>>,
) -> Option<Vec<Node<'a>>> {
    let (mut nodes, mut due) = (Vec::new(), 1);
    // Some programs promise a first move even in a record that has none.
    while due > 0 && !(nodes.len() == 1 && body.is_empty()) {
        let node = take_node(&mut body)?;
        let has_alternative = node.has_alternative && !nodes.is_empty();
        due += i32::from(node.has_sequel) + i32::from(has_alternative) - 1;
        nodes.push(node);
    }
    Some(nodes)
}

/// Gives the draft the moves and their comments.
pub(super) fn add(draft: &mut Draft, nodes: &[Node], decode: impl Fn(&[u8]) -> String) {
    let comment = |node: &Node| decode(node.comment).replace("\r\n", "\n");
    let (mut link, mut awaiting_alternatives) = (Link::First, Vec::<NodeId>::new());
    draft.remark(None, &comment(&nodes[0]));
    for node in &nodes[1..] {
        let word = node.squares.map(|square| square.map_or("??".into(), |square| square.name(0)));
        let id = draft.add(link, &word.concat(), 0);
        draft.remark(Some(id), &comment(node));
        awaiting_alternatives.extend(node.has_alternative.then_some(id));
        link = if node.has_sequel {
            Link::After(id)
        } else {
            awaiting_alternatives.pop().map_or(link, Link::Instead)
        };
    }
}
