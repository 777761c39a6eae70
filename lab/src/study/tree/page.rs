//! A tree as a page that folds.

use maud::{PreEscaped, html};
use serde_json::{Value, json};

use super::{Tree, TreeNode};
use crate::{diagram, html};

impl Tree {
    /// A page that needs no other file, on which the tree folds and a node's position is shown.
    pub fn to_html(&self) -> String {
        let roots: Value = self.roots.iter().map(|root| root.for_page(true)).collect();
        let body = html! {
            h1 { (self.title()) }
            p { (Self::KEY) }
            main {
                // The rows are made as they are unfolded, since there may be 100,000.
                #tree data-roots=(roots) {}
                aside {
                    (diagram::draw(&self.root))
                    svg hidden { defs {
                        @for letter in "KQRBNPACkqrbnpac".chars() {
                            g id={ "piece-" (letter) } { (diagram::piece(self.root.game(), letter)) }
                        }
                    } }
                    p #chosen {}
                    code #fen {}
                    p { button #next-pass { "Next pass" } }
                }
            }
            pre { (self.setup) }
            script type="module" { (PreEscaped(include_str!("page.js"))) }
        };
        html::document(&self.title(), include_str!("page.css"), body)
    }
}

impl TreeNode {
    fn for_page(&self, is_root: bool) -> Value {
        json!({
            "name": self.name(is_root),
            "facts": self.facts(),
            "fen": self.fen,
            "isPass": self.is_pass(),
            "nodes": self.nodes,
            "children": Value::from_iter(self.children.iter().map(|child| child.for_page(false))),
        })
    }
}
