mod guide;
mod keys;
