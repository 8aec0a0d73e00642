//! Work grows in step with a project, as counted in allocations.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tickwood::syntax::Files;
use tickwood::{Catalog, Source};
use tickwood_project::Project;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// One used file, and how often it was read.
struct Library {
    text: String,
    reads: usize,
}

impl Files for Library {
    fn read(&mut self, _: &str) -> Result<Vec<u8>, String> {
        self.reads += 1;
        Ok(self.text.clone().into())
    }
}

/// The allocations in checking `count` files, each with the tree `user`, that use one file of
/// twice as many declarations.
fn allocations(count: usize, user: fn(usize) -> String, problems_each: usize) -> usize {
    let declare = |n| match n % 4 {
        0 => format!("action Act{n}(speed: float = 1)\n"),
        1 => format!("condition Is{n}\n"),
        2 => format!("var count{n}: int\n"),
        _ => format!("tree Part{n} {{ guard(Is{}) {{ Act{} }} }}\n", n - 2, n - 3),
    };
    let mut library = Library { text: (0..2 * count).map(declare).collect(), reads: 0 };
    let before = ALLOCATIONS.get();
    let mut project = Project::new(Catalog::new());
    for index in 0..count {
        let text = format!("use \"lib.tw\"\ntree Main {{ {} }}", user(index / 2 * 4));
        let source = Source::new(&format!("{index}.tw"), &text);
        project.load(&source, &mut library).unwrap();
        assert_eq!(project.problems(source.name()).len(), problems_each);
    }
    assert_eq!(library.reads, 1);
    ALLOCATIONS.get() - before
}

#[test]
fn a_file_that_many_use_is_checked_once() {
    let user = |n| format!("sequence {{ Act{n}(count{}); Part{} }}", n + 2, n + 3);
    let [small, large] = [100, 1000].map(|count| allocations(count, user, 0));
    assert!(large < 15 * small, "{small}, then {large}");
}

#[test]
fn also_when_each_user_has_an_error() {
    let user = |n| format!("sequence {{ Act{n}; SomethingThatNobodyDeclares }}");
    let [small, large] = [60, 600].map(|count| allocations(count, user, 1));
    assert!(large < 15 * small, "{small}, then {large}");
}
