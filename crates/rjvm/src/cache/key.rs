//! What a cache file is valid for: one build of rjvm, and one JDK.

use std::ffi::{c_int, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::unix::fs::MetadataExt;

use rjvm_loader::source::Jdk;

const NT_GNU_BUILD_ID: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Key {
    build: u64,
    jdk: u64,
    feature: u64,
}

impl Key {
    pub fn of(jdk: &Jdk) -> io::Result<Key> {
        let build = build_id().ok_or_else(|| io::Error::other("this program was linked without --build-id"))?;
        let image = std::fs::metadata(jdk.image_path())?;
        let identity = (jdk.home(), jdk.release_text(), image.len(), image.mtime(), image.mtime_nsec());
        Ok(Key { build: hash(build), jdk: hash(identity), feature: jdk.feature().into() })
    }

    pub fn file_stem(&self) -> String {
        format!("jdk{}-{:016x}", self.feature, hash((self.build, self.jdk)))
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The linker's digest of the executable or library that holds the VM. Cached code names handlers by their offsets in it.
fn build_id() -> Option<&'static [u8]> {
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, found: *mut c_void) -> c_int {
        // SAFETY: the dynamic linker describes a loaded object, whose notes are mapped. `found` is from below.
        unsafe {
            let segments = std::slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into());
            let start = |segment: &libc::Elf64_Phdr| ((*object).dlpi_addr + segment.p_vaddr) as usize;
            let here = build_id as *const () as usize;
            if !segments
                .iter()
                .any(|it| it.p_type == libc::PT_LOAD && here.wrapping_sub(start(it)) < it.p_memsz as usize)
            {
                return 0;
            }
            let notes = segments.iter().filter(|segment| segment.p_type == libc::PT_NOTE);
            let mut notes = notes.map(|it| std::slice::from_raw_parts(start(it) as *const u8, it.p_memsz as usize));
            *found.cast::<Option<&'static [u8]>>() = notes.find_map(find_build_id);
        }
        1
    }
    let mut found: Option<&'static [u8]> = None;
    // SAFETY: `visit` takes its last argument for a pointer to this type.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut found).cast()) };
    found
}

/// A note is three words (the sizes of its name and contents, and its type), then those two, each padded to a word.
fn find_build_id(mut notes: &[u8]) -> Option<&[u8]> {
    loop {
        let (header, rest) = notes.split_at_checked(12)?;
        let [name_size, size, kind] = [0, 1, 2].map(|word| u32::from_ne_bytes(header.as_chunks().0[word]));
        let (name, rest) = rest.split_at_checked(name_size.next_multiple_of(4) as usize)?;
        if (name, kind) == (b"GNU\0", NT_GNU_BUILD_ID) {
            return rest.get(..size as usize);
        }
        notes = rest.get(size.next_multiple_of(4) as usize..)?;
    }
}
