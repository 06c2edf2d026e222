<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="meadow" tilewidth="32" tileheight="32" tilecount="48" columns="8">
 <image source="tiles.png" width="256" height="192"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="ground"/>
 <tile id="2" type="ground"/>
 <tile id="3" type="ground"/>
 <tile id="4" type="ground"/>
 <tile id="5" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,32 32,16 32,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 32,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="ground"/>
 <tile id="8" type="ground"/>
 <tile id="9" type="ground"/>
 <tile id="10" type="ground"/>
 <tile id="11" type="ground"/>
 <tile id="12">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16" width="32" height="16"/>
  </objectgroup>
 </tile>
 <tile id="16" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="12"/>
  </objectgroup>
 </tile>
 <tile id="17" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="18" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8" width="32" height="12"/>
  </objectgroup>
 </tile>
 <tile id="19" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16" width="32" height="12"/>
  </objectgroup>
 </tile>
 <tile id="20" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="180"/>
   <frame tileid="25" duration="180"/>
   <frame tileid="26" duration="180"/>
   <frame tileid="27" duration="180"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="600"/>
   <frame tileid="33" duration="600"/>
  </animation>
 </tile>
</tileset>
