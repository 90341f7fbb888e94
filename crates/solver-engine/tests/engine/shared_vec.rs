use proptest::{collection::vec, prelude::*, sample::Index};
use solver_engine::{Key, SharedVec};

proptest! {
    #[test]
    fn it_behaves_like_a_vector(start in vec(0..3_u8, 1..1500), changes in vec((any::<Index>(), 0..3_u8), 0..20)) {
        let original: SharedVec<_> = start.iter().copied().collect();
        let (mut model, mut shared) = (start.clone(), original.clone());
        for (index, item) in changes {
            *index.get_mut(&mut model) = item;
            shared.set(index.index(model.len()), item);
        }
        prop_assert!(shared.iter().eq(model.iter().copied()) && original.iter().eq(start.iter().copied()));
        let rebuilt: SharedVec<_> = model.iter().copied().collect();
        prop_assert!(shared == rebuilt && Key::digest(&shared) == Key::digest(&rebuilt));
        prop_assert_eq!(shared == original, model == start);
        prop_assert_eq!(Key::digest(&shared) == Key::digest(&original), model == start);
    }
}
